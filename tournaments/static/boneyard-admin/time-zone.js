// A new club takes the time zone of the browser that founds it.

const chooser = document.querySelector("select[name=time_zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const own = [...chooser.options].find((option) => option.value === timeZone);
if (own && chooser.value === "UTC") own.selected = true;
