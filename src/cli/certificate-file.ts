import { type Certificate, parseCertificate } from "../certify/index.js";
import { InputError, messageOf } from "../errors.js";
import { readJson } from "../formats/index.js";

export async function readCertificate(file: string): Promise<Certificate> {
  const content = await readJson(file);
  try {
    return parseCertificate(content);
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`, { cause: error });
  }
}
