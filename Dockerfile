FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 BONEYARD_HOME=/data
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system boneyard \
    && install --directory --owner boneyard /data

USER boneyard
VOLUME /data
EXPOSE 8000
CMD ["boneyard", "serve", "--host", "0.0.0.0"]
