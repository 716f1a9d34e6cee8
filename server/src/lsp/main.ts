// The entry point that the extension starts.
import { dirname } from "node:path";
import { tuneAtStart } from "../host/tuning";
import { startServer } from "./server";

tuneAtStart();
startServer(dirname(__dirname));
