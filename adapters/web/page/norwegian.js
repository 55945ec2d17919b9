// The table's texts in Norwegian (bokmål).

/** @type {Record<string, string>} */
export const norwegian = {};
