# Sutler's one executable: a worker by default, and a subscriber or a command if given other words.
ARG BUILD_IMAGE=maven:3.9.11-eclipse-temurin-17
ARG RUNTIME_IMAGE=eclipse-temurin:17.0.16_8-jre-noble

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -Dsutler.lib=/opt/sutler/lib -pl worker/cli -am package

FROM ${RUNTIME_IMAGE}
# Git and ssh fetch sources, curl checks health, and tini reaps what steps leave behind.
RUN if ! (for program in git ssh curl tini ps; do command -v "$program" || exit; done); then \
      apt-get update && \
      apt-get install -y --no-install-recommends git openssh-client curl tini procps && \
      rm -rf /var/lib/apt/lists/*; \
    fi
RUN useradd --uid 10001 --user-group --create-home --shell /bin/bash sutler && \
    install -d -o sutler -g sutler -m 700 /var/lib/sutler
COPY --from=build /opt/sutler/lib /opt/sutler/lib
COPY deploy/sutler /usr/local/bin/sutler

ENV LC_ALL=C.UTF-8 \
    SUTLER_HOME=/var/lib/sutler \
    SUTLER_HTTP_ADDRESS=0.0.0.0:9464 \
    SUTLER_LOG_FORMAT=json
USER 10001:10001
WORKDIR /home/sutler
VOLUME /var/lib/sutler
# Health and metrics, and the API once SUTLER_API_ADDRESS is set.
EXPOSE 9464 8700
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
  CMD ["curl", "-fsS", "--noproxy", "*", "http://127.0.0.1:9464/health/ready"]
ENTRYPOINT ["tini", "--", "sutler"]
CMD ["worker"]
