FROM python:3.12-slim AS build
RUN python -m venv /opt/throughline
COPY . /source
RUN /opt/throughline/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home throughline && install -d -o throughline -m 700 /data
COPY --from=build /opt/throughline /opt/throughline
USER 10001
WORKDIR /data
ENV PATH=/opt/throughline/bin:$PATH HOME=/home/throughline THROUGHLINE_HOME=/data HOST=0.0.0.0 PYTHONUNBUFFERED=1

# One run fills the user's cache with PostgreSQL and the embedding model,
# so that a container downloads nothing when it starts.
RUN echo '{"id": "1", "from": null, "messages": ["Hello"]}' > /tmp/hello.jsonl \
    && THROUGHLINE_HOME=/tmp/home throughline replay /tmp/hello.jsonl \
    && rm -r /tmp/home /tmp/hello.jsonl

VOLUME /data
EXPOSE 8000
ENTRYPOINT ["throughline"]
CMD ["serve"]
