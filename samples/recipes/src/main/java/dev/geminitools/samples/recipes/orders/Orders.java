package dev.geminitools.samples.recipes.orders;

import java.util.Optional;

import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.repository.Repository;

interface Orders extends Repository<PurchaseOrder, Long> {

	Page<PurchaseOrder> findByCustomerOrderByIdDesc(String customer, Pageable page);

	Optional<PurchaseOrder> findByIdAndCustomer(long id, String customer);

}
