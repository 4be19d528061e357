// Keys, swipes and the clock, for a maze or a cage. Each sends an ordinary command.
class Live {
  constructor({ keys, tick }, send, input) {
    Object.assign(this, { tick, send, paused: true, isOver: false });
    const board = document.getElementById("board");
    this.button = document.getElementById("pause");
    this.button.hidden = !tick;
    this.button.onclick = () => this.pause(!this.paused);
    document.querySelectorAll("#pad [data-line]").forEach((key) => (key.onclick = () => this.move(key.dataset.line)));
    document.getElementById("live").onkeydown = (event) => {
      const key = event.key.toLowerCase();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (Object.hasOwn(keys, key)) this.move(keys[key]);
      else if (event.target !== board) return;
      else if (key === "p" || key === " ") this.pause(!this.paused);
      else if (key === "enter") input.focus();
      else return;
      event.preventDefault();
    };
    board.onpointerdown = (event) => {
      board.setPointerCapture(event.pointerId);
      board.onpointerup = ({ clientX, clientY }) => this.swipe(clientX - event.clientX, clientY - event.clientY);
    };
    input.addEventListener("focus", () => this.pause(true));
    input.addEventListener("keydown", (event) => event.key === "Escape" && board.focus());
    document.addEventListener("visibilitychange", () => this.pause(true));
  }

  swipe(x, y) {
    if (Math.hypot(x, y) < 20) return;
    this.move(Math.abs(x) > Math.abs(y) ? (x > 0 ? "east" : "west") : y > 0 ? "south" : "north");
  }

  move(line) {
    if (this.isOver && line !== "undo") return;
    this.pause(line === "undo");
    clearTimeout(this.timer);
    this.send(line);
  }

  pause(paused) {
    this.paused = paused;
    this.button.textContent = paused ? "Play" : "Pause";
    this.wind(this.isOver);
  }

  wind(isOver) {
    this.isOver = isOver;
    clearTimeout(this.timer);
    if (this.tick && !this.paused && !isOver) this.timer = setTimeout(() => this.send("wait"), this.tick);
  }
}
