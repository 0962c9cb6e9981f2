import "../models/models.css";
