// The page of the static site. Its questions go to workers that run whowins.wasm.
import { start } from "../start";
import { Workers } from "./workers";

start(new Workers());
