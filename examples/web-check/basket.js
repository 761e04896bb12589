document.querySelector("#total").textContent = "?";
