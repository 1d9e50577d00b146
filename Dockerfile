FROM docker.io/library/debian:bookworm-slim AS build
WORKDIR /src
COPY hack/lib.sh hack/install-packages hack/
RUN hack/install-packages build
COPY CMakeLists.txt ./
COPY operator operator
RUN cmake -B build -G Ninja -DBUILD_TESTING=OFF -DCMAKE_UNITY_BUILD=ON && cmake --build build --parallel "$(nproc)"
COPY hack/gather hack/
RUN hack/gather /image build/bin/batchjob-* build/bin/kubectl-batchjob

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENTRYPOINT ["/batchjob-operator"]
