FROM node:20-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s /usr/local/lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && python -m venv /opt/fissura
ENV PATH=/opt/fissura/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source

# torch has a layer of its own: it is large, and the GPU image differs only here.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY constraints.txt .
RUN pip install --index-url "$TORCH_INDEX" "$(grep '^torch==' constraints.txt)"
COPY . .
RUN pip install --constraint constraints.txt '.[s3]'

FROM python:3.11-slim-bookworm
RUN useradd --uid 1000 --create-home fissura && install -d -o fissura -m 700 /data
COPY --from=build /opt/fissura /opt/fissura
ENV PATH=/opt/fissura/bin:$PATH FISSURA_DATA=/data PYTHONUNBUFFERED=1
USER fissura
WORKDIR /home/fissura
VOLUME /data
EXPOSE 8000
CMD ["fissura", "serve", "--host", "0.0.0.0"]
