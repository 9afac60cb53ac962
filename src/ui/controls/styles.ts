// The build joins every stylesheet into one. The shared ones come first, so that a surface's own can override them.
import "../../../styles/theme.css";

import.meta.glob("../../../styles/{words,controls,cards}/*.css", { eager: true });
import.meta.glob(["../../../styles/*/*.css", "!../../../styles/{words,controls,cards}/*.css"], { eager: true });
