# Untested: it has not been built with a Docker engine. docs/operating.md says how to run it.
FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --system sealed-orders \
    && install -d -m 700 -o sealed-orders /data
USER sealed-orders
WORKDIR /data
VOLUME /data
ENTRYPOINT ["sealed-orders"]
CMD ["serve"]
