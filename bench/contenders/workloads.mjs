// Seeded graphs. Each is an array of { id, layer, deps, ms } in which a task follows its dependencies.

function random(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

const range = (length, make) => Array.from({ length }, (_, index) => make(index));

export function fanout(n) {
  const middle = range(n, (i) => ({ id: `t${i}`, layer: 1, deps: ["root"], ms: 0 }));
  const join = { id: "join", layer: 2, deps: middle.map(({ id }) => id), ms: 0 };
  return [{ id: "root", layer: 0, deps: [], ms: 0 }, ...middle, join];
}

export const chain = (n) => range(n, (i) => ({ id: `t${i}`, layer: i, deps: i ? [`t${i - 1}`] : [], ms: 0 }));

/** Independent tasks, each of which is one model call. */
export const agents = (n) => range(n, (i) => ({ id: `t${i}`, layer: 0, deps: [], ms: 0 }));

/** Ten layers of ten, with one to three dependencies in the layer before and log-normal durations around 40 ms. */
export function layered(seed) {
  const next = random(seed);
  return range(100, (i) => {
    const layer = Math.floor(i / 10);
    const deps = new Set();
    const count = layer ? 1 + Math.floor(next() * 3) : 0;
    while (deps.size < count) deps.add(`t${(layer - 1) * 10 + Math.floor(next() * 10)}`);
    const normal = Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
    return { id: `t${i}`, layer, deps: [...deps], ms: Math.max(1, Math.round(40 * Math.exp(normal))) };
  });
}

export function layersOf(graph) {
  const layers = [];
  for (const task of graph) {
    layers[task.layer] ??= [];
    layers[task.layer].push(task);
  }
  return layers;
}

/** No schedule can beat the longest path, or the total work shared evenly. */
export function lowerBound(graph, concurrency) {
  const ends = {};
  for (const task of graph) ends[task.id] = task.ms + Math.max(0, ...task.deps.map((id) => ends[id]));
  return Math.max(...Object.values(ends), graph.reduce((sum, task) => sum + task.ms, 0) / concurrency);
}

/** A task's result: 1,024 letters that are its own. */
export function payload(id) {
  const next = random([...id].reduce((hash, letter) => (Math.imul(hash, 131) + letter.charCodeAt(0)) | 0, 7));
  return `${id}:${range(1024, () => String.fromCharCode(97 + next() * 26)).join("")}`.slice(0, 1024);
}
