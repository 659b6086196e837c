// Where a mistyped address leads.

import { ApiError } from "../shared/api.js";
import { render } from "../shared/dom.js";
import { startPage } from "../shared/shell.js";
import { failure } from "../shared/states.js";
import { t } from "../shared/strings.js";

startPage(t.notFound, (/** @type {HTMLElement} */ main) => {
  render(main, failure(new ApiError({ status: 404, code: "not_found", detail: "" })));
});
