import { type Transport, connect, faultOf } from "./api";
import { byId, fill } from "./dom";
import { themeButton } from "./header";
import { Playground } from "./playground";
import { faultView } from "./words";

export function start(transport: Transport): void {
  byId("controls").append(themeButton());
  connect(transport)
    .then((catalog) => new Playground(catalog))
    .catch((error: unknown) => fill(byId("check"), faultView(faultOf(error))));
}
