FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir '/source[postgres]' \
    && useradd --create-home hauberk \
    && install -d -o hauberk -m 700 /data

USER hauberk
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/hauberk.db

ENTRYPOINT ["hauberk"]
CMD ["run"]
