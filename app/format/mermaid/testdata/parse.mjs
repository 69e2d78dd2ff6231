// Prints what Mermaid's own parser makes of each text in the JSON list on standard input.
import fs from 'node:fs';
import {createRequire} from 'node:module';
import {pathToFileURL} from 'node:url';

const modules = process.argv[2];
const {JSDOM} = createRequire(modules + '/')('jsdom');
globalThis.window = new JSDOM('').window;
globalThis.document = window.document;
const mermaid = (await import(pathToFileURL(modules + '/mermaid/dist/mermaid.core.mjs'))).default;

// Mermaid holds an entity such as #35; in a code of its own until it draws.
const shown = (label) => [label ?? ''].flat()[0].replaceAll('ﬂ°°', '#').replaceAll('ﬂ°', '#').replaceAll('¶ß', ';');

const results = [];
for (const text of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  try {
    await mermaid.parse(text);
    const {nodes, edges} = (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
    results.push({
      nodes: nodes.map((n) => ({id: n.id, label: shown(n.label), shape: n.shape, parent: n.parentId})),
      edges: edges.filter((e) => e.thickness !== 'invisible').map((e) => ({
        from: e.start, to: e.end, label: shown(e.label), both: (e.arrowTypeStart ?? 'none') !== 'none' && e.arrowTypeStart !== 'arrow_open',
      })),
    });
  } catch (error) {
    results.push({error: String(error.message)});
  }
}
console.log(JSON.stringify(results));
