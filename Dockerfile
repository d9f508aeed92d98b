FROM python:3.13-slim AS build
COPY . /source
# Add the libraries that your own tools import to this line.
RUN python -m venv /opt/reactq && /opt/reactq/bin/pip install --no-cache-dir '/source[mcp,otel,parquet,python,web]'

# Only the installed package is copied on, so no stray file from the checkout ends up in the image.
FROM python:3.13-slim
RUN useradd --uid 10001 --create-home reactq
COPY --from=build /opt/reactq /opt/reactq
ENV PATH=/opt/reactq/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
# reactq reads reactq.toml and tool files from here.
WORKDIR /project
CMD ["reactq", "worker"]
