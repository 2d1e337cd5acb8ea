// Placing a network's nodes. It runs here, for the one page that is open, so that a run need not lay out hundreds.

const ROUNDS = 220;
const SPRING = 2.5;

/**
 * Positions between 0 and 1, the same on every opening. All nodes repel each other, the larger the more. Edges pull
 * their ends together, less so at hubs, and a weak pull to the centre keeps unconnected parts in view.
 */
function layOut(nodes, links) {
  const count = nodes.length;
  const x = Float64Array.from(nodes, (_, i) => Math.sqrt(i + 0.5) * Math.cos(2.4 * i));
  const y = Float64Array.from(nodes, (_, i) => Math.sqrt(i + 0.5) * Math.sin(2.4 * i));
  const meanArea = nodes.reduce((sum, node) => sum + node.size ** 2, 0) / count;
  const mass = Float64Array.from(nodes, (node) => node.size ** 2 / meanArea);
  const strength = new Float64Array(count);
  for (const [a, b, weight] of links) {
    strength[a] += weight;
    strength[b] += weight;
  }
  const pulls = links.map(([a, b, weight]) => (SPRING * weight) / Math.sqrt(strength[a] * strength[b]));
  const [pushX, pushY] = [new Float64Array(count), new Float64Array(count)];

  for (let round = 0; round < ROUNDS; round++) {
    for (let a = 0; a < count; a++) {
      pushX[a] = -0.7 * mass[a] * x[a];
      pushY[a] = -0.9 * mass[a] * y[a];
      for (let b = 0; b < a; b++) {
        const dx = x[a] - x[b],
          dy = y[a] - y[b],
          force = (mass[a] * mass[b]) / (dx * dx + dy * dy + 0.01);
        pushX[a] += dx * force;
        pushY[a] += dy * force;
        pushX[b] -= dx * force;
        pushY[b] -= dy * force;
      }
    }
    // Strong springs at first untangle the groups; weaker ones then let each open up.
    const tension = 1 + 4 * Math.max(0, 1 - (1.6 * round) / ROUNDS);
    for (let i = 0; i < links.length; i++) {
      const a = links[i][0],
        b = links[i][1],
        pull = pulls[i] * tension;
      const dx = (x[a] - x[b]) * pull,
        dy = (y[a] - y[b]) * pull;
      pushX[a] -= dx;
      pushY[a] -= dy;
      pushX[b] += dx;
      pushY[b] += dy;
    }
    const reach = 0.02 + 0.25 * Math.sqrt(count) * (1 - round / ROUNDS) ** 2;
    for (let a = 0; a < count; a++) {
      const step = Math.min(0.3 / mass[a], reach / (Math.hypot(pushX[a], pushY[a]) || 1));
      x[a] += pushX[a] * step;
      y[a] += pushY[a] * step;
    }
  }
  return { x: stretched(x), y: stretched(y) };
}

function stretched(values) {
  const low = Math.min(...values),
    span = Math.max(...values) - low;
  return Array.from(values, (value) => (span > 1e-6 ? (value - low) / span : 0.5));
}
