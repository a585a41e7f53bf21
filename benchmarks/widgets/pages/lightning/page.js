import { createElement } from "lwc";
import Form from "./form/form.js";

document.getElementById("app").append(createElement("x-form", { is: Form }));
