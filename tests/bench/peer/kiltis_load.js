// The same work as peer_load.js, against Kiltis: 16 four-seat tables, creating and joining inside the timed window.
// Every seat holds a stream and sends idempotency keys. A move is done once both its reply and its event have come.
// usage: PORT=... node kiltis_load.js SERVER_PID SECONDS [GAME [minimal]]
const { randomUUID } = require('crypto');
const fs = require('fs');
const http = require('http');

const [pid, seconds] = process.argv.slice(2).map(Number);
const game = process.argv[4] ?? 'insinooriksi';
const prefer = process.argv[5] === 'minimal' ? { prefer: 'return=minimal' } : {};
const server = { host: '127.0.0.1', port: process.env.PORT, agent: new http.Agent({ keepAlive: true }) };
const latencies = [];
let matches = 0;

function serverCpu() {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (+stat[11] + +stat[12]) / 100;
}

const open = (method, path, headers, body) =>
  new Promise((answered, failed) =>
    http.request({ ...server, method, path, headers }, answered).on('error', failed).end(body));

async function post(path, player, body) {
  const reply = await open('POST', path, { ...player, ...prefer, 'idempotency-key': randomUUID() }, JSON.stringify(body));
  let text = '';
  await new Promise((ended) => reply.setEncoding('utf8').on('data', (chunk) => (text += chunk)).on('end', ended));
  if (reply.statusCode >= 300) throw new Error(`${path}: ${text}`);
  return JSON.parse(text);
}

async function playSeat(path, player, seat) {
  const moves = [], heard = new Map();
  let unread = '';
  async function move({ id, options, min }) {
    const sent = performance.now(), first = (Math.random() * options.length) | 0;
    const choices = Array.from({ length: Math.max(min, 1) }, (_, n) => options[(first + n) % options.length]);
    const event = new Promise((came) => heard.set(id, came));
    await Promise.all([post(`${path}/commands`, player, { type: 'move', prompt: id, choices }), event]);
    latencies.push(performance.now() - sent);
  }
  const stream = await open('GET', `${path}/stream`, player);
  stream.setEncoding('utf8').on('data', (chunk) => {
    const lines = (unread + chunk).split('\n');
    unread = lines.pop();
    for (const line of lines) {
      if (!line.startsWith('data: ')) continue;
      const { type, data } = JSON.parse(line.slice(6));
      if (type === 'prompt_opened' && data.prompt && !heard.has(data.prompt.id)) moves.push(move(data.prompt));
      if (type === 'move_made' && data.seat === seat) heard.get(data.prompt)();
    }
  });
  await new Promise((ended) => stream.on('end', ended));
  await Promise.all(moves);
}

async function playTable(players, until) {
  while (performance.now() < until) {
    const path = `/v1/matches/${(await post('/v1/matches', players[0], { game, seats: 4 })).id}`;
    for (const player of players) await post(`${path}/commands`, player, { type: 'join' });
    await Promise.all(players.map((player, seat) => playSeat(path, player, seat)));
    matches++;
  }
}

setTimeout(() => (console.error('the load did not finish'), process.exit(1)), (seconds + 30) * 1000);
(async () => {
  const signUp = async () => ({ authorization: `Bearer ${(await post('/v1/players', {}, { name: 'Load' })).token}` });
  const tables = await Promise.all(Array.from({ length: 16 }, () => Promise.all(Array.from({ length: 4 }, signUp))));
  const start = performance.now(), cpu = serverCpu();
  await Promise.all(tables.map((players) => playTable(players, start + seconds * 1000)));
  const moves = latencies.sort((a, b) => a - b).length;
  console.log(JSON.stringify({
    moves_per_second: Math.round(moves / ((performance.now() - start) / 1000)),
    p50_ms: Math.round(latencies[moves >> 1]),
    p99_ms: Math.round(latencies[(moves * 0.99) | 0]),
    server_cpu_ms_per_move: +(((serverCpu() - cpu) / moves) * 1000).toFixed(2),
    matches,
  }));
  process.exit(0);
})();
