# docker build -t warren-logic .                     the logic alone, for a platform
# docker build -t warren-judger --target judger .    the judger, with all that bots need

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -o /out/ \
      -ldflags "-s -w -X github.com/warren-judge/warren/judger/internal/cli.version=${VERSION}" ./logic ./judger \
 && mkdir /out/replay

FROM debian:bookworm-slim AS judger
RUN apt-get update \
 && apt-get install -y --no-install-recommends python3 python3-numpy g++ make cmake \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 1000 warren \
 && install -d -o warren /bots
COPY --from=build /out/judger /usr/local/bin/judger
USER 1000:1000
WORKDIR /bots
# No ENTRYPOINT, because a CI runner starts a shell.
CMD ["judger", "--help"]

FROM scratch AS logic
COPY --from=build /out/logic /logic
COPY --from=build --chown=65534:65534 /out/replay /replay
USER 65534:65534
ENTRYPOINT ["/logic"]
