import "../styles/module.css";
