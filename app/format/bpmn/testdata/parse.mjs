// Prints the flow elements that bpmn-moddle finds in each text in the JSON list on standard input.
import fs from 'node:fs';
import {pathToFileURL} from 'node:url';

const {BpmnModdle} = await import(pathToFileURL(process.argv[2] + '/bpmn-moddle/dist/index.js'));

const results = [];
for (const text of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  const {elementsById} = await new BpmnModdle().fromXML(text);
  const all = Object.values(elementsById);
  const bounds = new Map(all.filter((e) => e.$instanceOf('bpmndi:BPMNShape')).reverse().map((e) => [e.bpmnElement?.id, e.bounds]));
  results.push(all.filter((e) => e.$instanceOf('bpmn:FlowNode') || e.$instanceOf('bpmn:SequenceFlow')).map((e) => ({
    id: e.id, name: e.name, type: e.$type, parent: e.$parent.id, from: e.sourceRef?.id, to: e.targetRef?.id, host: e.attachedToRef?.id,
    step: e.$instanceOf('bpmn:Activity') || /Intermediate|Boundary/.test(e.$type),
    x: bounds.has(e.id) ? bounds.get(e.id).x + bounds.get(e.id).width / 2 : undefined,
  })));
}
console.log(JSON.stringify(results));
