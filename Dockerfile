# Untested: this image has not been built or run. See docs/deployment.md.

# The full image has the compiler that better-sqlite3 needs where it has no prebuilt binary.
FROM node:24-bookworm AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
COPY scripts/prepare.mjs scripts/
RUN npm ci
COPY . .
# The package's own files, with the lockfile's versions of what they need to run.
RUN mkdir /app \
  && tar -xzf "$(npm pack --silent)" -C /app --strip-components=1 \
  && npm prune --omit=dev --ignore-scripts \
  && mv node_modules /app/

FROM node:24-bookworm-slim
COPY --from=build /app /app
RUN ln -s /app/dist/cli/main.js /usr/local/bin/muster && install -d -o node -g node /workspace
USER node
WORKDIR /workspace
VOLUME /workspace
ENV MUSTER_PUBLIC_URL=http://localhost:3000
EXPOSE 3000
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["muster", "serve", "--host", "0.0.0.0"]
