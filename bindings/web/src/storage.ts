/** What outlives a reload: this tab's session, and the recent games of all tabs. Also links. */

/** A game as the rules module takes it. */
export interface Place {
  record: string;
  ply: number;
}

export type Mode = "play" | "analysis";

export interface Session {
  play: Place;
  /** Missing until the analysis board is first changed. */
  analysis?: Place;
  mode: Mode;
  isReviewing: boolean;
  isEditing: boolean;
}

/** The number in a key is the version of its format. */
const SESSION = "konane-session-1";
const RECENT = "konane-recent-1";
const MOST_RECENT = 20;

type Store = "sessionStorage" | "localStorage";

// A browser may refuse storage altogether, and the game goes on without it.
function read(store: Store, key: string): unknown {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function write(store: Store, key: string, value: unknown): boolean {
  try {
    window[store].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** This tab's session or, in a new tab, the last of any. The rules module checks the games in it. */
export function loadSession(): Partial<Session> {
  return read("sessionStorage", SESSION) ?? read("localStorage", SESSION) ?? {};
}

/** Tells whether a reload will find it. */
export function saveSession(session: Session): boolean {
  write("localStorage", SESSION, session);
  return write("sessionStorage", SESSION, session);
}

/** Their records, the latest first. */
export function recentGames(): string[] {
  const records = read("localStorage", RECENT);
  return Array.isArray(records) ? records.filter((record) => typeof record === "string") : [];
}

/** Lists `record` first among the recent games, in place of the `earlier` state of the same game. */
export function remember(record: string, earlier?: string): void {
  const others = recentGames().filter((other) => other !== record && other !== earlier);
  write("localStorage", RECENT, [record, ...others].slice(0, MOST_RECENT));
}

export interface Link extends Place {
  mode: Mode;
}

/** The game follows the `#`, which a browser never sends to the host. */
export function writeLink({ record, ply, mode }: Link): string {
  return new URL(
    `#${new URLSearchParams({ game: record, ply: String(ply), mode }).toString()}`,
    location.href,
  ).href;
}

/** The game in the address, if there is one. It is taken out, so that a reload keeps the moves made since. */
export function takeLink(): Link | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [record, ply] = [fields.get("game"), fields.get("ply") ?? ""];
  if (record === null) return undefined;
  history.replaceState(null, "", location.pathname + location.search);
  return {
    record,
    ply: /^\d+$/.test(ply) ? Number(ply) : Infinity,
    mode: fields.get("mode") === "analysis" ? "analysis" : "play",
  };
}
