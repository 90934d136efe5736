// The ESM of svd_lab.workbench.component.WorkbenchComponent. Python appends it to transport/component.js, whose `render`
// loads the modules and creates the shadow root. Panel prefers a default export.

export default {
  /** @param {{ model: any, el: HTMLElement, view: any }} context */
  async render(context) {
    // workbench/panes.js builds the panes' views, so the component's view must have none of its own.
    Object.defineProperty(context.view, "child_models", { value: [], configurable: true });
    await context.view.build_child_views();
    // @ts-expect-error: transport/component.js defines it.
    await render(context);
    if (!context.model.has_content) return;
    const { renderWorkbench } = await importShim("svd-lab/workbench/composed.js");
    await renderWorkbench(context.model, context.el);
  },
};
