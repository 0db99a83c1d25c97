FROM python:3.11-slim
RUN --mount=type=bind,target=/source pip install --no-cache-dir --constraint /source/constraints.txt /source
RUN useradd --system --home-dir /data --create-home wotd
USER wotd
WORKDIR /data
ENV WOTD_HOME=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["wotd"]
CMD ["serve", "--host", "0.0.0.0"]
