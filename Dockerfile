FROM node:24-bookworm-slim AS build
WORKDIR /parley
COPY . .
RUN npm pack

FROM node:24-bookworm-slim
COPY --from=build /parley/parley-desk-*.tgz /tmp/
RUN npm install --global /tmp/parley-desk-*.tgz && rm -rf /tmp/*.tgz /root/.npm \
  && install --directory --owner=node /data
USER node
ENV PARLEY_HOME=/data PARLEY_HOST=0.0.0.0
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["parley"]
CMD ["start"]
