// The body of a function. It gives an element's inline style, which a form's field can hide.

return (element) => (element instanceof HTMLFormElement ? Reflect.get(HTMLElement.prototype, "style", element) : element.style);
