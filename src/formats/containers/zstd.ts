import { decompress } from "fzstd";

/** Unpacks one frame of known size. Given no buffer, fzstd would allocate whatever the data asks for. */
export const unzstd = (packed: Uint8Array, size: number): Uint8Array => decompress(packed, new Uint8Array(size));
