// The address holds all that a person has typed. It is after the #, which no server is sent.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { refusal } from "./engine/client";

/** Links outlive releases, so packed text starts with the version of its packing. */
const packing = "1.";
const mostUnpackedBytes = 4 << 20;

function pack(text: string): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(text)), true));
  return packing + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpack(packed: string): string {
  if (!packed.startsWith(packing)) throw new Error("unknown packing");
  const base64 = packed.slice(packing.length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = inflateSync(strToU8(atob(base64), true), {
    out: new Uint8Array(mostUnpackedBytes),
  });
  return strFromU8(bytes);
}

export class Address {
  readonly page: string;
  private readonly values: URLSearchParams;

  constructor(
    hash: string,
    private readonly onChange: (hash: string) => void,
  ) {
    const [, page = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
    this.page = page;
    this.values = new URLSearchParams(query);
  }

  get(key: string): string | null {
    return this.values.get(key);
  }

  /** Null removes it. */
  set(key: string, value: string | null): void {
    if (value === this.get(key)) return;
    if (value === null) this.values.delete(key);
    else this.values.set(key, value);
    this.onChange(`#/${this.page}?${this.values.toString()}`);
  }

  /** For long text. Throws if the link was damaged. */
  getPacked(key: string): string | null {
    const packed = this.get(key);
    try {
      return packed === null ? null : unpack(packed);
    } catch {
      throw refusal("this link is cut short or damaged, or is from a later version");
    }
  }

  setPacked(key: string, text: string | null): void {
    this.set(key, text === null ? null : pack(text));
  }
}

export function linkTo(page: string, values: Record<string, string> = {}): string {
  const query = new URLSearchParams(values).toString();
  return `#/${page}${query && "?"}${query}`;
}

/** What each page is given. The signal ends its work when the person leaves. */
export interface Visit {
  address: Address;
  signal: AbortSignal;
}
