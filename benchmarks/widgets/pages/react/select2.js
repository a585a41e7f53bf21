import $ from "jquery";
import install from "select2";
import "select2/dist/css/select2.css";

install(window, $);
const asOptions = (names) => names.map((name) => ({ id: name, text: name }));
const transport = ({ data }, done) => void search(data.term).then((names) => done({ results: asOptions(names) }));

$("#Country, #Markets").select2({ width: 300, data: asOptions(COUNTRIES) });
$("#Destination").select2({ width: 300, minimumInputLength: 2, ajax: { delay: 250, transport } });
$("select").on("change", ({ target }) => report(target.id, $(target).val()));
