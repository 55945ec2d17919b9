// Reads {document, samples: [[schema's name, value]]}. Fails unless the document is valid OpenAPI,
// and prints for each sample what its schema finds wrong with it, or null.

import { json } from 'node:stream/consumers';

import SwaggerParser from '@apidevtools/swagger-parser';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';

const { document, samples } = await json(process.stdin);
await SwaggerParser.validate(structuredClone(document), { resolve: { external: false } });

// So that a field that the document lacks is found.
const { schemas } = document.components;
schemas.ErrorDetail.properties['@type'] = {};
for (const schema of Object.values(schemas)) {
  if (schema.properties) schema.additionalProperties = false;
}
const ajv = addFormats(new Ajv({ strict: false })).addSchema(document, 'api');
const faults = samples.map(([name, value]) =>
  ajv.validate(`api#/components/schemas/${name}`, value) ? null : ajv.errorsText(),
);
console.log(JSON.stringify(faults));
