// An instance supplies the translations.
export const t = (text) => text;
