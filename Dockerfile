FROM python:3.14-slim

# With it, Pillow stacks the tone marks of Yoruba names in tournament tables.
RUN apt-get update && apt-get install -y --no-install-recommends libfribidi0 && rm -r /var/lib/apt/lists
COPY . /source
RUN pip install --no-cache-dir "/source[postgres]" && rm -r /source \
    && useradd --uid 10001 draughts && install -d -o draughts -m 700 /data

USER draughts
WORKDIR /data
ENV XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache
VOLUME /data
ENTRYPOINT ["draughts-bot"]
CMD ["run"]
