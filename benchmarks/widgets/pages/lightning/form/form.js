import { LightningElement } from "lwc";

const asOptions = (names) => names.map((name) => ({ label: name, value: name }));

export default class Form extends LightningElement {
  countries = asOptions(COUNTRIES);
  plans = asOptions(["Pro plus", "Pro"]);
  none = [];
  accounts = [];
  account = "";

  changed({ target, detail }) {
    report(target.label, ["checkbox", "toggle"].includes(target.type) ? target.checked : detail.value);
  }

  left({ target }) {
    report(target.label, target.value);
  }

  async searched({ detail }) {
    this.account = detail.text;
    this.accounts = (await search(detail.text)).map((name) => ({ type: "option-card", text: name, subText: "Account", value: name }));
  }

  picked({ detail }) {
    this.account = detail.value;
    report("Account", detail.value);
  }
}
