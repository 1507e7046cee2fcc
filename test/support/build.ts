import { bundle } from "../../scripts/bundle.js";

/** Command tests run the built program, so it is rebuilt before every run. */
export default bundle;
