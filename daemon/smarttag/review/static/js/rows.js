// The geometry of a long grid, of which only the rows near the screen are in the page.

const LEAST_WIDTH = 200;
const CAPTION_HEIGHT = 40;
const SPARE_ROWS = 2;

export class Rows {
  columns = 1;
  #width = 0;
  #height = 1;
  #scroller;
  #canvas;

  constructor(scroller, canvas) {
    this.#scroller = scroller;
    this.#canvas = canvas;
  }

  /** Keeps the first photo on screen in its place when the window changes width. */
  layOut(count) {
    const [first, width] = [(this.#scroller.scrollTop / this.#height) * this.columns, this.#width];
    this.columns = Math.max(2, Math.floor(this.#canvas.clientWidth / LEAST_WIDTH));
    this.#width = Math.floor(this.#canvas.clientWidth / this.columns);
    this.#height = Math.round(this.#width * 0.75) + CAPTION_HEIGHT;
    this.#canvas.style.setProperty("--tile-width", `${this.#width}px`);
    this.#canvas.style.setProperty("--tile-height", `${this.#height}px`);
    this.#canvas.style.height = `${Math.ceil(count / this.columns) * this.#height}px`;
    if (width && width !== this.#width) this.#scroller.scrollTop = (first / this.columns) * this.#height;
  }

  get perPage() {
    return Math.max(1, Math.floor(this.#scroller.clientHeight / this.#height)) * this.columns;
  }

  /** The first index on screen and the one after the last, with some rows to spare on either side. */
  range(spare = SPARE_ROWS) {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / this.#height) - spare);
    const end = Math.ceil((scrollTop + clientHeight) / this.#height) + spare;
    return [first * this.columns, end * this.columns];
  }

  place(tile, index) {
    tile.style.left = `${(index % this.columns) * this.#width}px`;
    tile.style.top = `${Math.floor(index / this.columns) * this.#height}px`;
  }
}
