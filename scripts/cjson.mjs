// Puts cJSON's source in third_party/cjson. The WebAssembly build needs the source, so a compiled library will not do.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fail, ROOT, succeeds } from './shell.mjs';

const FOLDER = path.join(ROOT, 'third_party/cjson');
const RELEASE = 'https://raw.githubusercontent.com/DaveGamble/cJSON/v1.7.19';
const SUMS = {
  'cJSON.c': '298581a04a36c0165da4b0aade235c23088cb2faa58651d720ea2f3706ed0b0d',
  'cJSON.h': '25b0145150d500498e4d209cec69c18c42cf818bffcc54690be3b895a2a16dee',
};

/** The machine's own Debian or Ubuntu archives, as deb-src lines. */
function sourceLines() {
  const format = ['--no-release-info', '--format', '$(REPO_URI) $(RELEASE) $(COMPONENT)', 'Created-By: Packages'];
  const targets = spawnSync('apt-get', ['indextargets', ...format], { encoding: 'utf8' }).stdout.split('\n');
  const release = fs.readFileSync('/etc/os-release', 'utf8');
  const codename = (/^UBUNTU_CODENAME=(\w+)/m.exec(release) ?? /^VERSION_CODENAME=(\w+)/m.exec(release))?.[1];
  const own = new RegExp(` ${codename}(-updates|-security)? (main|universe)$`);
  const keyrings = ['debian', 'ubuntu']
    .map((name) => `/usr/share/keyrings/${name}-archive-keyring.gpg`)
    .filter(fs.existsSync);
  const options = keyrings.length > 0 ? `[signed-by=${keyrings.join(',')}] ` : '';
  return [...new Set(targets)].filter((target) => own.test(target)).map((target) => `deb-src ${options}${target}\n`);
}

/**
 * Asks apt for the source package, with private lists, so that it needs no root and changes nothing on the machine.
 * @returns {Map<string, Buffer> | undefined}
 */
function fromDistribution() {
  if (!succeeds('apt-get', ['--version'])) return undefined;
  console.log("Getting cJSON's source package from this machine's apt archives");
  const work = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-cjson-'));
  try {
    for (const folder of ['lists/partial', 'cache', 'parts'])
      fs.mkdirSync(path.join(work, folder), { recursive: true });
    fs.writeFileSync(path.join(work, 'sources.list'), sourceLines().join(''));
    const folders = {
      'Etc::SourceList': 'sources.list',
      'Etc::SourceParts': 'parts',
      'State::Lists': 'lists',
      Cache: 'cache',
    };
    const options = Object.entries(folders).flatMap(([key, name]) => ['-o', `Dir::${key}=${path.join(work, name)}`]);
    const apt = (/** @type {string[]} */ ...args) =>
      spawnSync('apt-get', ['-qq', ...options, ...args], { cwd: work, encoding: 'utf8' });
    apt('update'); // Some archives have no sources, which is no reason to stop.
    const result = apt('source', 'cjson');
    const unpacked = fs.readdirSync(work).find((name) => fs.existsSync(path.join(work, name, 'cJSON.c')));
    if (result.status === 0 && unpacked)
      return new Map(Object.keys(SUMS).map((name) => [name, fs.readFileSync(path.join(work, unpacked, name))]));
    console.error(result.stderr.trim());
    return undefined;
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
}

/**
 * Downloads files and checks them against their SHA-256 sums.
 * @param {string} base
 * @param {Record<string, string>} sums
 */
export async function download(base, sums) {
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  for (const [name, sum] of Object.entries(sums)) {
    const response = await fetch(`${base}/${name}`, { signal: AbortSignal.timeout(60_000) });
    if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
    const data = Buffer.from(await response.arrayBuffer());
    if (createHash('sha256').update(data).digest('hex') !== sum)
      throw new Error(`${name} does not have the pinned SHA-256 sum`);
    files.set(name, data);
  }
  return files;
}

async function fromRelease() {
  console.log(`Downloading cJSON from ${RELEASE}`);
  try {
    return await download(RELEASE, SUMS);
  } catch (error) {
    return fail(`cJSON could not be had (${error}). Put cJSON.c and cJSON.h, 1.7.15 or later, in third_party/cjson.`);
  }
}

export async function ensureCjson() {
  if (Object.keys(SUMS).every((name) => fs.existsSync(path.join(FOLDER, name)))) return;
  const files = fromDistribution() ?? (await fromRelease());
  fs.mkdirSync(FOLDER, { recursive: true });
  for (const [name, data] of files) fs.writeFileSync(path.join(FOLDER, name), data);
}
