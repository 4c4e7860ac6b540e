// Preloaded into a child that has an IPC channel. The channel closes however the parent ends, even by `kill -9`.
const stop = () => process.kill(process.pid, "SIGTERM");

if (process.send) {
  if (!process.connected) stop();
  process.once("disconnect", stop);
  process.channel?.unref();
}
