import "../transfer/transfer.css";
