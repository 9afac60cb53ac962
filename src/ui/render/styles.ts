// The build joins every stylesheet into one. The shared ones come first, so that a surface's own can override them.
import.meta.glob("../../../styles/render/*.css", { eager: true });
import.meta.glob(["../../../styles/**/*.css", "!../../../styles/render/*.css"], { eager: true });
