# Stand-ins for the images that the container tests would pull. The run script imports lab/debian.
FROM lab/debian AS postgres
COPY postgres /entrypoint
USER postgres
ENTRYPOINT ["/entrypoint"]

FROM lab/debian AS kafka
COPY lib /opt/kafka
COPY kafka /etc/kafka/docker/run
