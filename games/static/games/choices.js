// The buttons for the moves on offer. A value is a token's number, after "DIE:" where a roll has two dice.

export const tokenOf = (choice) => Number(choice.value.at(-1));
export const dieOf = (choice) => choice.value.split(":").at(-2);
export const routeOf = (choice) => JSON.parse(choice.dataset.route ?? "[]");
export const choicesFor = (token) => [...document.querySelectorAll(`.choice[value$="${token}"]`)];
