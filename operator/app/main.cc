#include "app/daemon.h"

int main(int argc, char** argv) { return batchjob::app::run(argc, argv); }
