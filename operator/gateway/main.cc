#include "gateway/server.h"

int main(int argc, char** argv) { return batchjob::gateway::run(argc, argv); }
