// Globals that Bokeh, Panel and transport/component.js define.
declare const Bokeh: { require(moduleName: string): any };
declare const importShim: { (specifier: string): Promise<any>; addImportMap(importMap: object): void };
declare var svdLabRuntime: Promise<any> | undefined;
// Defined by offline/register.js.
declare var serviceWorkerReady: Promise<unknown> | undefined;
// What svd_lab.export.offline prepends to the service worker.
declare const EXPORT: { hashes: Record<string, string>; secondTier: string[] };
