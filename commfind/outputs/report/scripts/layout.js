// Placing a network's nodes. It runs here, for the one page that is open, so that a run need not lay out hundreds.

const ROUNDS = 220;

/**
 * Positions between 0 and 1, the same on every opening. All nodes repel each other, edges pull their ends together, and
 * a weak pull to the centre keeps unconnected parts in view. Edges at hubs pull less, which lets dense cores open up.
 */
function layOut(count, links) {
  const x = Float64Array.from({ length: count }, (_, i) => Math.sqrt(i + 0.5) * Math.cos(2.4 * i));
  const y = Float64Array.from({ length: count }, (_, i) => Math.sqrt(i + 0.5) * Math.sin(2.4 * i));
  const strength = new Float64Array(count);
  for (const [a, b, weight] of links) {
    strength[a] += weight;
    strength[b] += weight;
  }
  const pulls = links.map(([a, b, weight]) => (5 * weight) / Math.sqrt(strength[a] * strength[b]));
  const [pushX, pushY] = [new Float64Array(count), new Float64Array(count)];

  for (let round = 0; round < ROUNDS; round++) {
    for (let a = 0; a < count; a++) {
      pushX[a] = -0.55 * x[a];
      pushY[a] = -0.75 * y[a];
      for (let b = 0; b < a; b++) {
        const dx = x[a] - x[b], dy = y[a] - y[b], force = 1 / (dx * dx + dy * dy + 0.01);
        pushX[a] += dx * force;
        pushY[a] += dy * force;
        pushX[b] -= dx * force;
        pushY[b] -= dy * force;
      }
    }
    for (let i = 0; i < links.length; i++) {
      const a = links[i][0], b = links[i][1], dx = (x[a] - x[b]) * pulls[i], dy = (y[a] - y[b]) * pulls[i];
      pushX[a] -= dx;
      pushY[a] -= dy;
      pushX[b] += dx;
      pushY[b] += dy;
    }
    const reach = 0.02 + 0.25 * Math.sqrt(count) * (1 - round / ROUNDS) ** 2;
    for (let a = 0; a < count; a++) {
      const step = Math.min(0.3, reach / (Math.hypot(pushX[a], pushY[a]) || 1));
      x[a] += pushX[a] * step;
      y[a] += pushY[a] * step;
    }
  }
  return { x: stretched(x), y: stretched(y) };
}

function stretched(values) {
  const low = Math.min(...values), span = Math.max(...values) - low;
  return Array.from(values, (value) => (span > 1e-6 ? (value - low) / span : 0.5));
}
