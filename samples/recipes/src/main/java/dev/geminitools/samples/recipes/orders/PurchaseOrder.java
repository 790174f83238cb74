package dev.geminitools.samples.recipes.orders;

import java.util.ArrayList;
import java.util.List;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class PurchaseOrder {

	@Id
	long id;

	String customer = "";

	boolean cancelled;

	@ElementCollection
	List<String> items = new ArrayList<>();

}
