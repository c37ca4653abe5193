FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && install -m 755 /src/deploy/keep-running.sh /usr/local/bin/keep-running \
    && useradd --system paddock \
    && install -d -m 700 -o paddock /data

USER paddock
WORKDIR /data
VOLUME /data
ENV PADDOCK_DB=/data/paddock.db
CMD ["keep-running", "paddock", "run"]
