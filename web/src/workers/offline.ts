// The service worker. It keeps the page from the first visit on, and the picture reader from its first use.

import { clientsClaim } from "workbox-core";
import { cleanupOutdatedCaches, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

declare const self: ServiceWorkerGlobalScope;

// Several copies of the page may share a host.
const READER_CACHE = `picture-reader ${self.registration.scope}`;

const files = self.__WB_MANIFEST;
const urlOf = (file: (typeof files)[number]) => new URL(typeof file === "string" ? file : file.url, location.href).href;
const readerUrl = files.map(urlOf).find((url) => /\/picture_bg[^/]*\.wasm$/.test(url));

precacheAndRoute(files.filter((file) => urlOf(file) !== readerUrl));
cleanupOutdatedCaches();
registerRoute(({ url }) => url.href === readerUrl, new CacheFirst({ cacheName: READER_CACHE }));
clientsClaim();

/** Whoever had the reader offline still has it after an update. */
async function updateReader(): Promise<void> {
  const cache = await caches.open(READER_CACHE);
  const kept = await cache.keys();
  if (readerUrl && kept.length > 0 && !kept.some(({ url }) => url === readerUrl)) {
    await cache.add(readerUrl);
  }
}

async function dropOldReaders(): Promise<void> {
  const cache = await caches.open(READER_CACHE);
  const old = (await cache.keys()).filter(({ url }) => url !== readerUrl);
  await Promise.all(old.map((request) => cache.delete(request)));
}

self.addEventListener("install", (event) => event.waitUntil(updateReader()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReaders()));
