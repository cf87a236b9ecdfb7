export const elements = [];
