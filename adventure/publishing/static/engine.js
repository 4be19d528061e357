// The worker that runs Python. Calls may be made before it has started, and are answered in order.
class Engine {
  constructor(settings, files, onFailure) {
    this.waiting = [];
    this.onFailure = onFailure;
    this.started = this.start(settings, files);
    this.started.catch(onFailure);
  }

  async start(settings, files) {
    if (document.readyState === "loading") {
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    // From a file, only a module worker made from a data URL starts.
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(settings.worker)}`, { type: "module" });
    const payload = document.getElementById("payload");
    await new Promise((resolve, reject) => {
      this.worker.onerror = reject;
      this.worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve());
      files.then((stored) => this.worker.postMessage({ payload: payload.textContent, lock: settings.lock, stored }));
      setTimeout(reject, 120000); // some failures are only logged
    });
    payload.remove();
    this.worker.onerror = this.onFailure;
    this.worker.onmessage = ({ data }) => this.waiting.shift()(data);
  }

  async call(...request) {
    await this.started;
    this.worker.postMessage(JSON.stringify(request));
    const { answer, error } = await new Promise((resolve) => this.waiting.push(resolve));
    if (error) throw new Error(error);
    return JSON.parse(answer);
  }
}
