import { faultOf, fetchCatalog } from "./api";
import { byId, fill } from "./dom";
import { themeButton } from "./header";
import { Playground } from "./playground";
import { faultView } from "./words";

byId("controls").append(themeButton());
fetchCatalog()
  .then((catalog) => new Playground(catalog))
  .catch((error: unknown) => fill(byId("check"), faultView(faultOf(error))));
