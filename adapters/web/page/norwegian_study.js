// The texts of the lobby and the analysis board in Norwegian (bokmål).

/** @type {Record<string, string>} */
export const norwegianStudy = {};
